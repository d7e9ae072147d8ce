use std::any::type_name;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::marker::PhantomData;
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};

use darn_protocol::{File, Request};
use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};

use crate::delta::Delta;
use crate::message::{CallId, Reply, ToClient, ToServer, decode, encode};

/// Posts a message to a worker. Dropping it ends the worker.
pub type Port = Box<dyn Fn(Vec<u8>)>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The request could not be carried out, for the reason that this sentence gives. The worker can take another.
    #[error("{0}")]
    Refused(String),
    /// With the reason as a phrase. The next request starts another worker.
    #[error("The worker stopped: {0}.")]
    Crashed(String),
}

/// Starts its worker when it is first needed, and another if that one dies. Clones share the worker.
#[derive(Clone)]
pub struct Client {
    start: Rc<dyn Fn(Inbox) -> Port>,
    connection: Rc<RefCell<Option<Rc<Connection>>>>,
}

struct Connection {
    port: Port,
    inbox: Inbox,
    last_id: Cell<CallId>,
    /// The last that were sent.
    files: RefCell<Vec<File>>,
}

/// Where a worker's messages are to be put, from any thread.
#[derive(Clone, Default)]
pub struct Inbox(Arc<Mutex<Calls>>);

#[derive(Default)]
struct Calls {
    open: BTreeMap<CallId, UnboundedSender<Reply>>,
    /// Why the worker is gone.
    crash: Option<String>,
}

impl Inbox {
    pub fn deliver(&self, message: &[u8]) {
        match decode(message) {
            Ok(ToClient { id, reply }) => drop(self.calls().open.get(&id).map(|call| call.unbounded_send(reply))),
            Err(reason) => self.close(&reason),
        }
    }

    /// Fails the calls that are open. The first reason stands.
    pub fn close(&self, reason: &str) {
        let mut calls = self.calls();
        calls.crash.get_or_insert_with(|| reason.into());
        calls.open.clear();
    }

    pub fn is_closed(&self) -> bool {
        self.calls().crash.is_some()
    }

    fn open(&self, id: CallId) -> UnboundedReceiver<Reply> {
        let ((sender, replies), mut calls) = (mpsc::unbounded(), self.calls());
        if calls.crash.is_none() {
            calls.open.insert(id, sender);
        }
        replies
    }

    fn calls(&self) -> MutexGuard<'_, Calls> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Client {
    pub fn new(start: impl Fn(Inbox) -> Port + 'static) -> Self {
        Self { start: Rc::new(start), connection: Rc::default() }
    }

    /// Starts the worker now, instead of with the first request.
    pub fn started(self) -> Self {
        self.connect();
        self
    }

    pub async fn call<R: Request>(
        &self,
        request: R,
        mut progress: impl FnMut(R::Progress),
    ) -> Result<R::Response, Failure> {
        let mut call = self.send(request);
        poll_fn(|context| call.poll(context, &mut progress)).await
    }

    /// For a request that may safely be repeated. It gets one more worker if it loses one: if that dies too, the request
    /// is the likely cause.
    pub async fn call_retrying<R: Request>(
        &self,
        request: R,
        mut progress: impl FnMut(R::Progress),
    ) -> Result<R::Response, Failure> {
        match self.call(request.clone(), &mut progress).await {
            Err(Failure::Crashed(_)) => self.call(request, progress).await,
            result => result,
        }
    }

    /// Sends the request at once, behind any that are under way.
    pub fn send<R: Request>(&self, mut request: R) -> Call<R> {
        let files = request.files().map(std::mem::take);
        let stub = self.open(type_name::<R>(), encode(&request), files);
        Call { stub, request: PhantomData }
    }

    fn open(&self, kind: &str, body: Vec<u8>, files: Option<Vec<File>>) -> Stub {
        let connection = self.connect();
        let id = CallId(connection.last_id.get().0 + 1);
        connection.last_id.set(id);
        let files = files.map(|new| Delta::between(&connection.files.replace(new.clone()), &new));
        let replies = connection.inbox.open(id);
        (connection.port)(encode(&ToServer::Call { id, kind: kind.into(), body: body.into(), files }));
        Stub { id, replies, inbox: connection.inbox.clone(), connection: Rc::downgrade(&connection), has_ended: false }
    }

    fn connect(&self) -> Rc<Connection> {
        let mut connection = self.connection.borrow_mut();
        connection.take_if(|connection| connection.inbox.is_closed());
        let start = || {
            let inbox = Inbox::default();
            let port = (self.start)(inbox.clone());
            Rc::new(Connection { port, inbox, last_id: Cell::default(), files: RefCell::default() })
        };
        connection.get_or_insert_with(start).clone()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.inbox.close("it was ended");
    }
}

/// A request that has been sent. Dropping it cancels the request.
pub struct Call<R> {
    stub: Stub,
    request: PhantomData<R>,
}

/// The part of a call that does not depend on its type.
struct Stub {
    id: CallId,
    replies: UnboundedReceiver<Reply>,
    inbox: Inbox,
    connection: Weak<Connection>,
    has_ended: bool,
}

impl<R: Request> Call<R> {
    /// Passes on the progress that has arrived, and gives the response if that has.
    pub fn poll(
        &mut self,
        context: &mut Context,
        progress: &mut dyn FnMut(R::Progress),
    ) -> Poll<Result<R::Response, Failure>> {
        loop {
            match ready!(self.stub.poll_reply(context))? {
                Reply::Progress(batch) => {
                    decode::<Vec<R::Progress>>(&batch).map_err(Failure::Crashed)?.into_iter().for_each(&mut *progress);
                    self.stub.post(&ToServer::Acknowledge(self.stub.id));
                }
                Reply::Response(response) => return Poll::Ready(decode(&response).map_err(Failure::Crashed)),
                Reply::Refusal(reason) => return Poll::Ready(Err(Failure::Refused(reason))),
            }
        }
    }
}

impl Stub {
    fn poll_reply(&mut self, context: &mut Context) -> Poll<Result<Reply, Failure>> {
        let reply = ready!(self.replies.poll_next_unpin(context));
        self.has_ended = !matches!(reply, Some(Reply::Progress(_)));
        Poll::Ready(reply.ok_or_else(|| Failure::Crashed(self.inbox.calls().crash.clone().unwrap_or_default())))
    }

    fn post(&self, message: &ToServer) {
        if let Some(connection) = self.connection.upgrade() {
            (connection.port)(encode(message));
        }
    }
}

impl Drop for Stub {
    fn drop(&mut self) {
        self.inbox.calls().open.remove(&self.id);
        if !self.has_ended {
            self.post(&ToServer::Cancel(self.id));
        }
    }
}
