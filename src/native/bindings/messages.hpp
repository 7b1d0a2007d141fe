// A message that the core reads: a buffer, or a function that gives an iterator of buffers for each
// reading. Python's code runs between those pieces, and so answers Ctrl-C.
#pragma once

#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>

#include "bindings/buffers.hpp"

namespace mont256 {

class Message : public api_message {
  public:
    explicit Message(py::handle source, bool must_not_change = false,
                     bool pieces_may_change = false)
        : api_message{}, source_(source) {
        if (PyObject_CheckBuffer(source.ptr())) {
            whole = piece_.emplace(source, must_not_change);
            return;
        }
        room_ = std::make_unique<signing>();
        next = next_piece, reader = this, may_change = pieces_may_change, room = room_.get();
    }

    // A long_call of work that reads the message. It raises the reader's error, or the status.
    template <typename Work> void call(py::handle owner, Work work) {
        const auto work_and_tell = [&] {
            const mont256_status status = work();
            pass_turn(DONE);
            return status;
        };
        const mont256_status status = long_call(work_and_tell, [&] {
            for (; wait_while(WORKING) == READING; pass_turn(WORKING))
                read();
        });
        if (error_)
            std::rethrow_exception(error_);
        check(owner, status);
    }

  private:
    // A caller with too little stack hands the work to another thread, but still does the reading:
    // the file may be tied to the caller's thread, or take a lock that the caller holds.
    enum Turn { WORKING, READING, DONE };

    void pass_turn(Turn turn) {
        const std::lock_guard<std::mutex> guard(mutex_);
        turn_ = turn;
        changed_.notify_one();
    }

    Turn wait_while(Turn turn) {
        std::unique_lock<std::mutex> lock(mutex_);
        changed_.wait(lock, [&] { return turn_ != turn; });
        return turn_;
    }

    static bool next_piece(void *reader, bool is_first, span *piece) {
        Message &self = *static_cast<Message *>(reader);
        self.is_first_ = is_first;
        if (std::this_thread::get_id() == self.caller_) {
            self.read();
        } else {
            self.pass_turn(READING);
            self.wait_while(READING);
        }
        *piece = self.piece_ ? *self.piece_ : span{};
        return !self.error_;
    }

    // Puts the next piece that is not empty in piece_, or none at the end.
    void read() {
        PyEval_RestoreThread(state_);
        try {
            if (is_first_)
                pieces_ = py::iter(source_());
            do {
                piece_.reset();
                const auto found = py::reinterpret_steal<py::object>(PyIter_Next(pieces_.ptr()));
                if (PyErr_Occurred())
                    throw py::error_already_set();
                if (found)
                    piece_.emplace(found);
            } while (piece_ && piece_->size == 0);
        } catch (const std::exception &) {
            error_ = std::current_exception();
        }
        PyEval_SaveThread();
    }

    const py::handle source_;
    std::unique_ptr<signing> room_; // which the core wipes
    py::object pieces_;
    bool is_first_ = true;
    std::optional<Input> piece_;
    std::exception_ptr error_;

    const std::thread::id caller_ = std::this_thread::get_id();
    PyThreadState *const state_ = PyThreadState_Get();
    std::mutex mutex_;
    std::condition_variable changed_;
    Turn turn_ = WORKING;
};

} // namespace mont256
